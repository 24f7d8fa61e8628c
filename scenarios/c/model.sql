-- An org is a tenant, whose relations and permissions come from the roles.
select permissions.apply_model('{
    "team": {"members": ["user", "team"]},
    "folder": {
        "parents": ["tenant"],
        "relations": {"viewer": ["user"]},
        "permissions": {"documents.read": ["viewer", "tenant#documents.read"]}
    },
    "document": {
        "parents": ["folder"],
        "relations": {"editor": ["user"], "viewer": ["user", "team"]},
        "permissions": {
            "documents.read": ["viewer", "editor", "folder#viewer", "tenant#documents.read"],
            "documents.edit": ["editor", "tenant#documents.edit"]
        }
    }
}');
