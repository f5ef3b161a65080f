import news from "./news.js";

export default function (eleventyConfig) {
  news(eleventyConfig, { timezone: "Europe/London" }); // as in newssitemap.toml
  eleventyConfig.addFilter("inWords", (date) =>
    date.toLocaleDateString("en-GB", { dateStyle: "long" }),
  );
  return { dir: { input: "src" } };
}
