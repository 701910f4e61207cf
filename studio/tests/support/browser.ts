// For tests/browser, which Playwright runs.
import { test as base, expect } from "@playwright/test";
import { type Launch, Studio } from "./studio";

export { checkout, command, Studio } from "./studio";
export { expect };

interface Fixtures {
    /** Starts a server, and opens its address in `page`. It is stopped when the test ends. */
    open: (launch: Launch) => Promise<Studio>;
    /** Add to it any console error that the test means to cause, such as /status of 409/. */
    expectedErrors: RegExp[];
}

/** Fails on any error in the page, and on any request to another site, which is not sent. */
export const test = base.extend<Fixtures>({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    expectedErrors: ({}, use) => use([]),

    open: async ({ page, expectedErrors }, use) => {
        const studios: Studio[] = [];
        const faults: string[] = [];
        page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
        page.on("console", (message) => {
            if (message.type() === "error") faults.push(message.text());
        });
        await page.route(
            (url) => !studios.some((studio) => studio.origin === url.origin),
            (route) => {
                faults.push(`a request to ${route.request().url()}`);
                return route.abort();
            },
        );

        await use(async (launch) => {
            const studio = await Studio.start(launch);
            studios.push(studio);
            await page.goto(studio.address);
            return studio;
        });

        // Before the servers stop, which the page would complain of.
        const unexpected = faults.filter((fault) => !expectedErrors.some((one) => one.test(fault)));
        await Promise.all(studios.map((studio) => studio.stop()));
        expect(unexpected, "what went wrong in the page").toEqual([]);
    },
});
