// A live notebook's sections arrive, and grow, after the page loads. So the one in the address is
// followed until the reader moves.

import "./everywhere.js";
import { showLinked } from "./reading.js";

if (/^#\w/.test(location.hash)) {
  const follow = setInterval(() => {
    showLinked();
    if (document.querySelector(".mv-onward")) setTimeout(stop, 10000);
  }, 200);
  const stop = () => clearInterval(follow);
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, stop, { once: true });
}
