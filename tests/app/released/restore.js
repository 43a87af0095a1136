// Puts the files beside this one into a browser, as the app that wrote them had them.
async ([storage, file]) => {
	Object.assign(localStorage, storage);
	const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
	const request = indexedDB.open("pigpig", 1);
	request.onupgradeneeded = () => {
		const database = request.result;
		const pages = database.createObjectStore("pages");
		for (let n = 0; n < bytes.length / 4096; n++) pages.put(bytes.slice(n * 4096, (n + 1) * 4096), n);
		database.createObjectStore("version").put("1657597102,3247402454,1990325396", 0);
		database.createObjectStore("tables", { keyPath: "name" }).createIndex("at", "at");
	};
	await new Promise((done, fail) => Object.assign(request, { onsuccess: done, onerror: fail }));
	request.result.close();
}
