/** Put off work that nobody sees until the next frame is on the screen. */
export const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));
