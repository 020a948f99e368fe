// A whole adapter, small enough to start from. Its engine is WebGL by hand: one draw for each rectangle.

export const supports = {
  nodes: { rect: ["width", "height", "color"] },
};

const VERTEX_SHADER = `attribute vec2 corner; uniform vec4 box; uniform vec2 view;
  void main() { gl_Position = vec4(((box.xy + corner * box.zw) / view - 0.5) * vec2(2, -2), 0, 1); }`;
const FRAGMENT_SHADER = "uniform mediump vec3 color; void main() { gl_FragColor = vec4(color, 1); }";

/** Of "#rrggbb". */
const channelsOf = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16) / 255);

function makeProgram(gl) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

export async function build({ scene, mount, unsupported }) {
  const { app, camera, world } = scene;
  if ([app.background, ...world.map(({ color }) => color ?? "#ffffff")].some(({ length }) => length !== 7))
    unsupported("it reads only #rrggbb colours");

  const canvas = Object.assign(document.createElement("canvas"), { width: app.width, height: app.height });
  const gl = mount.appendChild(canvas).getContext("webgl", { antialias: false });
  const program = makeProgram(gl);
  const uniform = (name) => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  gl.uniform2f(uniform("view"), app.width, app.height);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);

  // Nothing moves, so frame 1 is the only one to draw.
  requestAnimationFrame(() => {
    gl.clearColor(...channelsOf(app.background), 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const { x, y, width, height, color = "#ffffff" } of world) {
      gl.uniform4f(uniform("box"), x - (camera.x ?? 0), y - (camera.y ?? 0), width, height);
      gl.uniform3fv(uniform("color"), channelsOf(color));
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  });
}
