async function deliver(event: string) {
  for (const webhook of await db.webhooks.all()) {
    await fetch(webhook.url, { method: "POST", body: event }); // expect: request-forgery
  }
}
