// A stroke is its width, then the x and y of each point, in thousandths of the longer side.
// A work's `marks` are its strokes, with a null wherever it was cleared, so Undo is one step back.

export const UNITS = 1000;

export const strokesIn = ({ marks = [] }) => marks.slice(marks.lastIndexOf(null) + 1);

/** As an SVG path. A line of no length would not be drawn, so each starts with a short one. */
export const pathOf = ([, x, y, ...rest]) => `M${[x - 0.1, y, x, y, ...rest].join(" ")}`;
