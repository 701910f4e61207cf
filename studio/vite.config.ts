import { defineConfig } from "vitest/config";

export default defineConfig({
    base: "./",
    build: { target: "es2022", reportCompressedSize: false, chunkSizeWarningLimit: 1500 },
    test: {
        include: ["tests/{unit,server}/**/*.test.ts"],
        testTimeout: 60_000,
        hookTimeout: 60_000,
        expect: { poll: { timeout: 30_000 } },
    },
});
