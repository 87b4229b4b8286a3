import { defineConfig } from "vite";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic" } },
  build: {
    // The page's policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    reportCompressedSize: false,
    // Libraries mark their modules "use client", which means nothing without a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    chunkSizeWarningLimit: 750,
  },
});
