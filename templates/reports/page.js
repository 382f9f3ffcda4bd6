// Conveniences only: every page is complete without them.
for (const control of document.querySelectorAll(".tools [hidden]")) control.hidden = false;
document.querySelector("[data-print]").addEventListener("click", () => print());

const current = document.querySelector("nav [aria-current]");
if (current) current.parentNode.scrollLeft = current.offsetLeft - 80;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const textOf = (item) => [...item.children].map((part) => part.textContent).join(" ");
let items;
document.querySelector("[type=search]").addEventListener("input", ({ target }) => {
  items ??= [...document.querySelectorAll("[data-find], .ruled tbody tr:not([data-find] *)")].map(
    (item) => [item, plain(item.dataset.find || textOf(item))],
  );
  const words = plain(target.value).split(/[\s,]+/).filter(Boolean);
  document.body.classList.toggle("finding", words.length > 0);
  for (const [item, text] of items) item.hidden = !words.every((word) => text.includes(word));
});
