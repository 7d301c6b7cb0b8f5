import { angle, between } from "./numbers.js";

const STAR = { corners: 10, waist: 0.48 };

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

/** An arrowhead, a `share` of the way from one point to another. */
export function arrow(pen, from, to, { share, size, width, color }) {
  const { x, y } = between(from, to, share);
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle(from, to));
  Object.assign(pen, { strokeStyle: color, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.beginPath();
  pen.moveTo(-size / 2, -1.2 * size);
  pen.lineTo(size / 2, 0);
  pen.lineTo(-size / 2, 1.2 * size);
  pen.stroke();
  pen.restore();
}
