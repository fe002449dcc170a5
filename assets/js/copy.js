// A listing's Copy button. Pages served over plain HTTP have no clipboard API, but do have this.

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".mv-copy")) return;
  const code = target.closest(".mv-listing").querySelector("code");
  function asPlainText(event) {
    event.clipboardData.setData("text/plain", code.textContent);
    event.preventDefault();
    event.stopPropagation();
  }
  getSelection().selectAllChildren(code);
  addEventListener("copy", asPlainText, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", asPlainText, true);
  if (copied) getSelection().removeAllRanges();
  target.textContent = copied ? "Copied" : "Selected: now copy it";
  setTimeout(() => (target.textContent = "Copy"), 3000);
});
