import "./routes.js";

declare module "./routes.js" {
	interface Routes {
		"GET page/backup": {
			body: undefined;
			answer: { text: string; more: string[]; message: string };
		};
		"POST page/backup": {
			body: { text: string };
			answer: { added: number; ids: string[]; message: string; player: string | null };
		};
	}
}
