const byId = (id) => document.getElementById(id);
const [text, status, stale] = ["text", "status", "stale"].map(byId);

// The same search as the terminal's, whose tables come with the page.
const { ignored, spelledAs } = JSON.parse(byId("filter").dataset.folding);
const ignoredMarks = new RegExp(ignored, "g");
const folded = (words) =>
  words
    .normalize("NFKD")
    .toLowerCase()
    .replace(ignoredMarks, "")
    .replace(/[^ -~]/g, (letter) => spelledAs[letter] ?? letter);

const groups = [...document.querySelectorAll("tbody")].map((group) => ({
  group,
  rows: [...group.rows].map((row) => ({
    row,
    headline: folded(row.querySelector(".headline").textContent),
    places: row.dataset.places.toLowerCase(),
  })),
}));
const total = document.querySelectorAll("tbody tr").length;

// A link on this page leads to its row even where the filter would hide that.
function filter(linked = "") {
  const wanted = text.value.trim().toLowerCase();
  const words = folded(wanted).split(/\s+/).filter(Boolean);
  const [wantedStatus, linkedRow] = [status.value, byId(linked.slice(1))];
  const matches = ({ row, headline, places }) =>
    row === linkedRow ||
    ((!wantedStatus || row.dataset.status === wantedStatus) &&
      (places.includes(wanted) || (words.length && words.every((word) => headline.includes(word)))));

  let shown = 0;
  for (const { group, rows } of groups) {
    const found = new Set(rows.filter(matches));
    // A group with no match goes whole, so that a search touches few rows.
    group.toggleAttribute("hidden", !found.size);
    if (found.size) {
      group.style.setProperty("--rows", found.size);
      for (const each of rows) each.row.toggleAttribute("hidden", !found.has(each));
    }
    shown += found.size;
  }
  byId("shown").value = `${shown.toLocaleString("en")} of ${total.toLocaleString("en")}`;
}

// Browsers bring a field's text back at times of their own, so the history entry keeps it.
const remember = () => history.replaceState([text.value, status.value], "");

function warnIfStale() {
  if (stale && Date.now() > 1000 * stale.dataset.from) {
    stale.hidden = false;
    byId("next").hidden = true;
  }
}

byId("filter").hidden = false;
byId("filter").addEventListener("input", () => {
  filter();
  remember();
});
addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#source-"]');
  if (link) filter(link.hash);
});
addEventListener("hashchange", () => {
  filter(location.hash);
  remember();
});
addEventListener("pageshow", () => {
  if (history.state) [text.value, status.value] = history.state;
  filter(location.hash);
  warnIfStale();
});
setInterval(warnIfStale, 10_000); // a tab may stay open for days
