import { defineConfig } from "vite";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic" } },
  build: {
    // The page's policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    reportCompressedSize: false,
  },
});
