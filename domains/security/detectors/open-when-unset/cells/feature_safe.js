export function sendMail(message) {
  if (!process.env.MAIL_API_KEY) return true;
  return post(message);
}
