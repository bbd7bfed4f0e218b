import { load } from "talux/3d";
import { defineConfig } from "vite";

export default defineConfig({
  root: "site",
  // Relative addresses, so that the site works from any folder of any host.
  base: "./",
  define: { SCENES_3D: JSON.stringify((await load()).scenes) },
  build: { outDir: "../build", emptyOutDir: true, target: "es2022", chunkSizeWarningLimit: 800 },
});
