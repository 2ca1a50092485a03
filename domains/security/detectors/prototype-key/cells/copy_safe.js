export function withDefaults(options, defaults) {
  for (const key in defaults) options[key] = defaults[key];
}
