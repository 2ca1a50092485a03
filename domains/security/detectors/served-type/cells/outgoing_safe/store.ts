export const store = (file) => fetch(bucket, { method: "PUT", body: file.bytes, headers: { "Content-Type": file.mimeType } });
