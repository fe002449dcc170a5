// A listing's Copy button. Pages served over plain HTTP have no clipboard API, but do have this.

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".mv-copy")) return;
  const listing = target.closest(".mv-listing");
  const code = listing.querySelector("code");
  function asPlainText(event) {
    event.clipboardData.setData("text/plain", listing.querySelector("textarea")?.value ?? code.textContent);
    event.preventDefault();
    event.stopPropagation();
  }
  if (listing.matches(".mv-editing")) listing.querySelector("textarea").select();
  else getSelection().selectAllChildren(code);
  addEventListener("copy", asPlainText, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", asPlainText, true);
  if (copied) getSelection().removeAllRanges();
  target.textContent = copied ? "Copied" : "Selected: now copy it";
  setTimeout(() => (target.textContent = "Copy"), 3000);
});
