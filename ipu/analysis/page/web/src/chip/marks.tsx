import { inkOn, type TileClass } from "./classes";

export const styleOf = ({ colour }: TileClass) => `background:${colour};color:${inkOn(colour)}`;

export const renderMark = ({ mark }: TileClass) =>
  typeof mark === "number" ? <span class="dot" style={`scale:${mark}`} /> : mark;
