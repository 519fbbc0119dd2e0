/** A line that looks like a comment in some language, and like code in none. */
export const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#+(\s|$)|--\s|;;|%\s)/;
