export const RADIANS = Math.PI / 180;

/** Engines keep matrices in single precision. */
export const rounded = (/** @type {number} */ value) => Number(value.toFixed(4));

/**
 * The properties that a scenario reads of a transform, from where it takes the two unit vectors.
 * @param {number[]} xAxis
 * @param {number[]} yAxis
 */
export function describeAxes([a, b], [c, d]) {
  const [scaleX, scaleY] = [Math.hypot(a, b), Math.hypot(c, d)];
  return {
    scaleX: rounded(scaleX),
    scaleY: rounded(scaleY),
    scale: `${rounded(scaleX)},${rounded(scaleY)}`,
    rotation: rounded(Math.atan2(b, a) / RADIANS),
    shear: rounded(Math.abs(Math.asin((a * c + b * d) / scaleX / scaleY)) / RADIANS),
  };
}
