export const Edit = ({ cancel, ...rest }) => <form><button type="button" onClick={cancel} /><button onClick={cancel} {...rest} /></form>;
