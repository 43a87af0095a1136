import "./routes.js";

declare module "./routes.js" {
	interface Routes {
		"GET page/backup": { body: undefined; answer: { text: string; message: string } };
		"POST page/backup": {
			body: { text: string };
			answer: { added: number; message: string; player: string | null };
		};
	}
}
