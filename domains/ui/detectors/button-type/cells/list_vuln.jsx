export const Tags = ({ tags, drop }) => <form>{tags.map((tag) => <button key={tag} onClick={drop} />)}</form>; // expect: button-type
