kind: rpc
routes:
  - {pattern: Meteor.methods($HANDLER), members: true, method: POST, input: ["*"]}
  - {pattern: 'Meteor.(publish|publishComposite)($PATH, $HANDLER)', method: GET, input: ["*"]}
sets:
  mongo-collection:
    - new Mongo.Collection()
    - Meteor.users
  # check(value, String) throws unless the value is of that type.
  text-checks:
    - check($X, (String|Number|Boolean))
