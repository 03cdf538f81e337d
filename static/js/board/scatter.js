// Scenery looks random, but is the same each time that it is painted, and for everyone.

/** From 0 up to 1. */
export function chance(x, y, salt = 0) {
  const wave = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return wave - Math.floor(wave);
}
