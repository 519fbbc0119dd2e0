import { test } from "vitest";
import { expectCalls } from "../support/project.js";

test("queries, statements and relationships give a project's models", () =>
  expectCalls({
    "shop.py": `
      import sqlalchemy as sa
      from sqlalchemy import select
      from sqlalchemy.ext.asyncio import AsyncSession
      from sqlalchemy.orm import DeclarativeBase, Mapped, Session, relationship, sessionmaker
      from sqlmodel import Session as ModelSession

      class Order(DeclarativeBase):
          lines: Mapped[list["Line"]] = relationship()
          buyer_id = sa.Column()
          buyer = relationship("Buyer")
          def pay(self): pass

      class Line(DeclarativeBase):
          def total(self): pass

      Made = sessionmaker()

      async def run(session: Session, later: AsyncSession, other: ModelSession):
          session.query(Order).filter().first().pay()  # → Order.pay
          session.get(Order, 1).buyer.greet()  # → people.py#Buyer.greet
          session.scalars(sa.select(Order).where()).one().lines[0].total()  # → Line.total
          for order in (await later.execute(select(Order))).scalars().all():
              order.pay()  # → Order.pay
          for order, line in session.query(Order, Line):
              line.total()  # → Line.total
          with Made() as made:  # → Made
              made.scalar(select(Order)).pay()  # → Order.pay
          other.exec(select(Line)).first().total()  # → Line.total
          session.execute(select(Order)).first().pay()
          session.query(Order, Line, Line).first().pay()`,
    "people.py": `
      from flask_sqlalchemy import SQLAlchemy
      from flask_login import UserMixin, current_user
      db = SQLAlchemy()

      class Buyer(UserMixin, db.Model):
          cards = db.relationship("Card", lazy="dynamic")
          def greet(self): pass

      class Card(db.Model):
          def charge(self): pass
          def count(self): pass

      def run():
          buyer = Buyer.query.filter_by().first_or_404()
          buyer.cards.first().charge()  # → Card.charge
          current_user.greet()  # → Buyer.greet
          buyer.cards.count()
          db.get_or_404(Buyer, 1).greet()  # → Buyer.greet
          db.session.scalar(db.select(Card)).charge()  # → Card.charge
          [card.charge() for card in db.paginate(db.select(Card)).items]  # → Card.charge`,
  }));
