import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The size of the element that gets the ref: zero until it is in the page. */
export function useSize() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);

  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const measure = () => {
      const box = element.getBoundingClientRect();
      setWidth(Math.floor(box.width));
      setHeight(Math.floor(box.height));
    };
    measure();
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return { ref, width, height };
}
