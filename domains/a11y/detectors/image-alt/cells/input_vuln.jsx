export const Send = () => <input src="/send.png" type="image" />; // expect: image-alt
