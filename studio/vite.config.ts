import { defineConfig } from "vitest/config";
import { licences } from "./licences";
import { playground } from "./playground";

export default defineConfig(({ mode }) => ({
    base: "./",
    plugins: [licences(), mode === "playground" && playground()],
    build: { target: "es2022", reportCompressedSize: false, chunkSizeWarningLimit: 1500 },
    // `npm run dev` passes calls on to `greenroom studio --port 7007`. Host goes with them unchanged,
    // so that it still agrees with Origin.
    server: {
        proxy: { "/api": { target: `http://127.0.0.1:${process.env.GREENROOM_PORT ?? 7007}` } },
    },
    test: {
        include: ["tests/{unit,server}/**/*.test.ts"],
        testTimeout: 60_000,
        hookTimeout: 60_000,
        expect: { poll: { timeout: 30_000 } },
    },
}));
