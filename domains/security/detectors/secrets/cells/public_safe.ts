export const publishable = "pk_live_NR86mj8j8hKiiuXRtiwkoEE5fHJiwi3v";
export const firebase = {
  apiKey: "AIzaeDG3Sm4aRcYlXYVgygS9GOPixvUzwImeobP",
  authDomain: "shop.example.com",
};
export const download = "https://files.example.com/a?X-Amz-Credential=AKIAOTSB22ANZN3WV4YS%2F20250101";
