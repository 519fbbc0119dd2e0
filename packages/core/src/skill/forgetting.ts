/** What `amk forget --text` asks of every skill. */
export interface ForgetRequest {
  root: string;
  /** It matches in any case, and with any white space between its words. */
  phrase: string;
  /** Only say which files hold it. */
  dryRun: boolean;
}

/** One of amk's private files that holds a forgotten phrase. */
export interface PrivateCopy {
  /** For people, such as "a recap". */
  description: string;
  path: string;
  /** Why the phrase is still there, if it could not be erased. */
  failure?: string;
}
