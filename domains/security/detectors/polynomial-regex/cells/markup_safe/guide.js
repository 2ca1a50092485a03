export const links = (guide) => guide.match(/<link:https:[^ ]+ \S+/g);
