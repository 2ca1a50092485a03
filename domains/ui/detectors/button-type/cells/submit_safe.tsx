export const Edit = () => <form><button>Save</button></form>;
