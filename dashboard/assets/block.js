// Draws markup that the server has escaped. A link to another view goes through the browser's history, which
// Streamlit follows, so it costs one run of the script and no page load.
export default function ({ data, parentElement }) {
  let block = parentElement.querySelector(".block");
  if (!block) {
    block = parentElement.appendChild(document.createElement("div"));
    block.className = "block";
    block.addEventListener("click", follow);
  }
  if (block.drawn !== data.html) block.innerHTML = block.drawn = data.html;
}

function follow(event) {
  const link = event.target.closest("a[href]");
  if (!link || link.hasAttribute("target") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const address = link.getAttribute("href");
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  if (!address.startsWith("?")) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}

// The clipboard API is missing over plain HTTP, which a shared server may use.
document.addEventListener("click", ({ target }) => {
  const code = target.closest('[data-testid="stCode"] pre');
  if (!code) return;
  getSelection().selectAllChildren(code.querySelector("code"));
  code.classList.toggle("copied", document.execCommand("copy"));
  setTimeout(() => code.classList.remove("copied"), 2000);
});

// Streamlit's menu stands outside the part that scrolls, and would come to lie on the text.
document.addEventListener("scroll", ({ target }) => {
  if (target.dataset?.testid !== "stMain") return;
  document.querySelector('[data-testid="stHeader"]').style.top = `${-target.scrollTop}px`;
}, { capture: true, passive: true });
