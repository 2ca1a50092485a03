import { fit } from "./curves";

Children.only(children);
fit("linear", (x) => x);
