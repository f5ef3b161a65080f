export default function (eleventyConfig) {
  eleventyConfig.addPassthroughCopy("src/images");

  // A story that is dated ahead gets no page until then.
  eleventyConfig.addPreprocessor("embargo", "*", (data) => {
    if (data.date && new Date(data.date) > new Date()) return false;
  });

  return { dir: { input: "src" } };
}
