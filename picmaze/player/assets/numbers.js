export const QUARTER_TURN = Math.PI / 2;

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const angle = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** From 0 to π, whichever way round is shorter. */
export const angleBetween = (one, other) => Math.acos(Math.cos(one - other));

export function between(one, other, share) {
  return { x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share };
}

/** The point that is a share of the way along a Bézier curve, by de Casteljau's construction. */
export function onCubic(points, share) {
  if (points.length === 1) return points[0];
  const fewer = points.slice(1).map((point, at) => between(points[at], point, share));
  return onCubic(fewer, share);
}

/** The array that Python sent as base64. */
export function unpacked(text, Type = Uint8Array) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Type(bytes.buffer);
}
