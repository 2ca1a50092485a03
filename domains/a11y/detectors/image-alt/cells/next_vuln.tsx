import Image from "next/image";

export const Hero = () => <Image src="/hero.png" width={800} height={400} />; // expect: image-alt
