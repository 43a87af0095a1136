declare const BUILD: {
	version: string;
	first: Record<string, string>;
	rest: Record<string, string>;
};
