// Text. A scene's text node is a box with its lines aligned inside. melonJS aligns them about the node's position,
// and gives the node no size for an anchor or a flip to go by.

const ALIGN_SHARES = { left: 0, center: 0.5, right: 1 };

/**
 * @param {any} me
 * @param {any} Base Text or BitmapText
 */
export function boxedText(me, Base) {
  return class extends Base {
    updateBounds(absolute = true) {
      if (!this.keys?.font) return super.updateBounds(absolute);
      const { metrics } = this;
      const height = this.keys.text.split("\n").length * metrics.lineHeight();
      if (this.width !== metrics.width || this.height !== height) this.setSize(metrics.width, height);
      return me.Renderable.prototype.updateBounds.call(this, absolute);
    }

    /** @param {any} renderer */
    draw(renderer) {
      renderer.translate(this.width * Reflect.get(ALIGN_SHARES, this.textAlign), 0);
      super.draw(renderer);
    }
  };
}

/** @type {import("./nodes.js").Maker} */
export function makeText({ kinds, assets }, { font: name, align = "left" }) {
  const { family, size, font, fontData } = assets[name];
  if (family) return new kinds.Text(0, 0, { font: family, size, fillStyle: "#ffffff", textAlign: align });
  const text = new kinds.BitmapText(0, 0, { font, fontData, textAlign: align });
  // melonJS spaces lines by the height of a capital, not by the font's own figure.
  text.lineHeight = text.fontData.lineHeight / text.fontData.capHeight;
  return text;
}
