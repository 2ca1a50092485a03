const BANNED_VALUES = { SESSION_SECRET: "keyboard-cat", JWT_SECRET: "changeme" };

for (const [name, value] of Object.entries(BANNED_VALUES)) {
  if (process.env[name] === value) throw new Error(`choose your own ${name}`);
}
