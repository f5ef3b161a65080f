const byId = (id) => document.getElementById(id);
const rows = [...document.querySelectorAll("tbody tr")].map((row) => ({
  row,
  words: `${row.textContent} ${row.dataset.url}`.toLowerCase(),
}));

function filter() {
  const text = byId("text").value.trim().toLowerCase();
  const status = byId("status").value;
  let shown = 0;
  for (const { row, words } of rows) {
    row.hidden = !words.includes(text) || (status !== "" && row.dataset.status !== status);
    shown += !row.hidden;
  }
  byId("shown").value = `${shown} of ${rows.length}`;
}

byId("filter").hidden = false;
byId("filter").addEventListener("input", filter);
// A link on the timeline must not lead to a row that the filter hides.
byId("timeline").addEventListener("click", (event) => {
  if (event.target.closest("a")) {
    byId("text").value = byId("status").value = "";
    filter();
  }
});
filter();
