// Small shapes, painted with a canvas's pen.

const STAR = { corners: 10, waist: 0.48 };
/** A key is drawn in units of its own, since a browser sets no text that is smaller than a pixel. */
const KEYCAP = { side: 20, corner: 5, font: "bold 16px system-ui, sans-serif" };

export function disc(pen, x, y, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function star(pen, { x, y }, radius, color) {
  pen.fillStyle = color;
  pen.beginPath();
  for (let corner = 0; corner < STAR.corners; corner++) {
    const turn = (2 * Math.PI * corner) / STAR.corners;
    const reach = corner % 2 ? STAR.waist * radius : radius;
    pen.lineTo(x + reach * Math.sin(turn), y - reach * Math.cos(turn));
  }
  pen.fill();
}

/** An arrowhead at a point, along its heading. */
export function arrow(pen, { x, y, heading }, { size, width, color }) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(heading);
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  pen.moveTo(-size / 2, -1.2 * size);
  pen.lineTo(size / 2, 0);
  pen.lineTo(-size / 2, 1.2 * size);
  pen.stroke();
  pen.restore();
}

/** A key of a keyboard, with a sign on it. */
export function keycap(pen, { x, y }, sign, { side, color }) {
  pen.save();
  pen.translate(x, y);
  pen.scale(side / KEYCAP.side, side / KEYCAP.side);
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(-KEYCAP.side / 2, -KEYCAP.side / 2, KEYCAP.side, KEYCAP.side, KEYCAP.corner);
  pen.fill();
  Object.assign(pen, { font: KEYCAP.font, textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = "#fff";
  pen.fillText(sign, 0, 0);
  pen.restore();
}
