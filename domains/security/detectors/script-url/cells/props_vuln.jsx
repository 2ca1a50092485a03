export class Preview extends Component {
  open() {
    window.open(this.props.link.url); // expect: script-url
  }
}
