import "./routes.js";

declare module "./routes.js" {
	interface Routes {
		"GET healthz": { body: undefined; answer: { ok: true } };
		"GET page/backup": {
			body: undefined;
			answer: { text: string; empty: boolean; more: string[]; message: string };
		};
		"POST page/backup": {
			body: { text: string };
			answer: { added: number; ids: string[]; message: string; player: string | null };
		};
	}
}
