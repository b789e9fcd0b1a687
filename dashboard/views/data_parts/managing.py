"""All the stored data sets, to open, rename or delete."""

import streamlit as st

from dashboard.shell import current
from dashboard.shell.address import go
from dashboard.shell.text import literal, plain_failures
from folkcore import datasets


def show() -> None:
    table = datasets.listing()
    numbers = {name: st.column_config.NumberColumn(format="localized") for name in table.select_dtypes("number")}
    st.dataframe(
        table.rename(columns=str.title), hide_index=True, column_config={n.title(): c for n, c in numbers.items()}
    )
    own = [name for name in table["name"] if name != datasets.DEMO]
    if not own:
        st.info("Only the demo is here so far. Bring your own under “Add data”.")
        return
    viewing = st.query_params.get("data")
    name = st.selectbox("Data set to change", own, index=own.index(viewing) if viewing in own else 0, width=360)
    if name == current.served():
        st.caption("The server opens on this one. After renaming or deleting it, start `folklens serve` again.")
    with st.form(f"rename {name}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        new_name = st.text_input("New name", name, width=360)
        renaming = st.form_submit_button("Rename")
    with plain_failures():
        if renaming:
            new_name = datasets.rename(name, new_name)
            go("data", view="manage", data=new_name)
        with st.popover("Delete", icon=":material/delete:", key=f"delete {name}"):
            st.write(literal(f"Delete {name} and its cleaning for good? Studies that were drawn from it stay."))
            if st.button("Delete for good", type="primary"):
                datasets.delete(name)
                go("data", view="manage", data=datasets.DEMO if name in (viewing, current.served()) else viewing)
