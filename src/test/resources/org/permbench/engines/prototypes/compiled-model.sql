select permissions.apply_model(jsonb_build_object(
    'club', '{"members": ["user", "club"]}'::jsonb,
    'tenant', relations || '{"vetoes": {"read": ["banned"]}}',
    'shelf', relations || contained,
    'book', relations || contained))
from cast('{"relations": {"reader": ["user", "club"], "writer": ["user", "club"], "banned": ["user", "club"]}}' as jsonb)
    relations,
    cast('{
        "parents": ["tenant", "shelf"],
        "permissions": {
            "write": ["writer", "shelf#writer", "tenant#write"],
            "read": ["reader", "write", "shelf#reader", "tenant#reader"]
        },
        "vetoes": {"read": ["banned", "shelf#banned", "tenant#banned"]}
    }' as jsonb) contained;
