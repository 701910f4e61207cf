import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
    const command = workspace.getConfiguration("greenroom").get("command", "greenroom");
    client = new LanguageClient(
        "greenroom",
        "Greenroom",
        { command, args: ["lsp"] },
        {
            documentSelector: [{ language: "greenroom" }, { language: "greenroom-stage" }],
            synchronize: { fileEvents: workspace.createFileSystemWatcher("**/*.{role,stage}") },
        },
    );
    try {
        await client.start();
    } catch {
        void window.showErrorMessage(
            `Greenroom cannot run '${command} lsp'. Install it, or give its path in the setting greenroom.command.`,
        );
    }
}

export async function deactivate(): Promise<void> {
    if (client?.isRunning()) await client.stop();
}
