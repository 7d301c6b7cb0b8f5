export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export const angle = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

export function between(one, other, share) {
  return { x: one.x + (other.x - one.x) * share, y: one.y + (other.y - one.y) * share };
}

/** The array that Python sent as base64. */
export function unpacked(text, Type = Uint8Array) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return new Type(bytes.buffer);
}
