// A sprite's `makeImage`: a canvas that the game paints.

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} color
 */
export function fillCanvas(canvas, color) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = color;
  context.fillRect(0, 0, canvas.width, canvas.height);
}

/**
 * @param {{width: number, height: number, fill?: string}} recipe
 * @param {HTMLImageElement | ImageBitmap} [original] what its `copyOf` names
 */
export function makeCanvas(recipe, original) {
  const { width, height } = original ?? recipe;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  if (original) canvas.getContext("2d")?.drawImage(original, 0, 0);
  else fillCanvas(canvas, recipe.fill ?? "#ffffff");
  return canvas;
}
