// Starts `prevent lsp` for each folder of the workspace. All else is the server's work.
const { execFileSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const names = process.platform === "win32" ? ["prevent.exe", "prevent.cmd"] : ["prevent"];

/** @type {LanguageClient[]} */
let clients = [];
let restarting = Promise.resolve();

/**
 * @param {string} folder
 * @param {string[]} args
 */
function git(folder, ...args) {
  try {
    return execFileSync("git", args, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    return "";
  }
}

/**
 * Looks where the git hook looks. A folder that is not trusted has no say in what is run.
 * @param {vscode.WorkspaceFolder} folder
 */
function findProgram(folder) {
  const dir = folder.uri.fsPath;
  const chosen = vscode.workspace.getConfiguration("prevent", folder).get("path", "");
  if (chosen) return path.resolve(dir, chosen);
  const { isTrusted } = vscode.workspace;
  const own = isTrusted ? [path.join(git(dir, "rev-parse", "--show-toplevel") || dir, "node_modules", ".bin")] : [];
  const onPath = (process.env.PATH ?? "").split(path.delimiter).filter((entry) => path.isAbsolute(entry));
  const found = [...own, ...onPath].flatMap((entry) => names.map((name) => path.join(entry, name))).find(existsSync);
  return found ?? (isTrusted ? git(dir, "config", "prevent.binary") : "");
}

/** @param {vscode.WorkspaceFolder} folder */
async function start(folder) {
  const program = findProgram(folder);
  if (!program) {
    if (existsSync(path.join(folder.uri.fsPath, ".prevent"))) {
      vscode.window.showWarningMessage(`prevent was not found in node_modules/.bin or on PATH, so ${folder.name} is not checked.`);
    }
    return;
  }
  const shell = program.endsWith(".cmd");
  const client = new LanguageClient(
    "prevent",
    { command: shell ? `"${program}"` : program, args: ["lsp"], options: { shell } },
    {
      workspaceFolder: folder,
      // Every file, because a secret can be in any.
      documentSelector: [{ scheme: "file", pattern: `${folder.uri.fsPath.replaceAll("\\", "/").replace(/[[{*?]/g, "[$&]")}/**` }],
      initializationOptions: { trusted: vscode.workspace.isTrusted },
    },
  );
  clients.push(client);
  await client.start();
}

async function stop() {
  await Promise.allSettled(clients.map((client) => client.dispose()));
  clients = [];
}

function restart() {
  restarting = restarting.then(async () => {
    await stop();
    await Promise.allSettled((vscode.workspace.workspaceFolders ?? []).map(start)); // a client shows its own failure
  });
  return restarting;
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("prevent.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("prevent") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
