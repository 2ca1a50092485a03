export const scripts = (guide) => guide.match(/<script.*src="https:.*".*>/g);
