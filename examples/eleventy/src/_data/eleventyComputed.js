// The front matter that newssitemap reads. Never add a secret key: these become public tags.
const keys = `
  date updated modified title lang language keywords tags tickers stock_tickers ticker
  geo_locations geo_location genres genre access image cover og_image featured_image authors
  author category categories draft published status sitemap unlisted hidden noindex private
  robots canonical canonical_url
`.trim().split(/\s+/);

export default {
  newsTags: (data) =>
    Object.entries(data)
      .filter(([key]) => keys.includes(key) || key.startsWith("news_"))
      .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
};
