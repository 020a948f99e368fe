import assert from "node:assert/strict";
import { test } from "node:test";

import { beside } from "../../../../adapters/common/files.js";
import { animationsOf } from "../../../../adapters/common/sheets.js";

/** The frames that Aseprite plays for a tag over frames 1 to 3, and whether it goes on. */
function played(tag) {
  const sheet = { frames: [], animations: {}, meta: { frameTags: [{ name: "a", from: 1, to: 3, ...tag }] } };
  const { steps, loop } = animationsOf({}, sheet).a;
  return [steps.map(({ index }) => index).join(""), loop];
}

test("a tag plays in its direction, as many times as it says", () => {
  assert.deepEqual(played({}), ["123", true]);
  assert.deepEqual(played({ direction: "reverse" }), ["321", true]);
  assert.deepEqual(played({ direction: "pingpong" }), ["1232", true]);
  assert.deepEqual(played({ repeat: "2" }), ["123123", false]);
  assert.deepEqual(played({ direction: "pingpong_reverse", repeat: "3" }), ["3212321", false]);
});

test("a file's name stays a name in an address", () => {
  globalThis.location = { href: "http://site.invalid/index.html" };
  assert.equal(beside("..\\art/50% #1?.png", "/files/maps/a.tmx"), "/files/art/50%25%20%231%3F.png");
});
