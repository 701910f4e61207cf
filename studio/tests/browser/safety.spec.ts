import { expect, test } from "../support/browser";

const paused = { example: "maze", args: ["--paused"] };

test("the page runs no script that is put into it", async ({ page, open, expectedErrors }) => {
    await open(paused);
    expectedErrors.push(/Content Security Policy/);
    const blocked = await page.evaluate(
        () =>
            new Promise((report) => {
                document.addEventListener("securitypolicyviolation", (event) => {
                    report(event.blockedURI);
                });
                const script = document.createElement("script");
                script.textContent = "document.title = 'taken'";
                document.head.append(script);
            }),
    );
    expect(blocked).toBe("inline");
    await expect(page).toHaveTitle(/Greenroom/);
});
